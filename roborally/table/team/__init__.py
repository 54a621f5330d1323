"""What teammates tell one another in a race, and nobody else."""
