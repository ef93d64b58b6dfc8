"""What the page shows, built from the application's views as plain data."""
