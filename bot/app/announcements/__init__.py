"""Messages and role changes that are queued with their cause, and delivered by one sender."""
