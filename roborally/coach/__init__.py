"""The coach: what each round of a race cost each robot, and why."""
