"""Who is at the table, and how they agree on a change."""
