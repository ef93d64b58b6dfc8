"""What a server's admins can set and moderate."""
