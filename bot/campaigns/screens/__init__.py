"""What people see: the status message, their panel, views and forms."""
