"""Course files in and out, and checking them."""
