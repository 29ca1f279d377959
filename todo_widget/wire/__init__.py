"""What a list and a browser say to each other, whatever carries the messages."""
