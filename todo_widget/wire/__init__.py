"""What a list and a browser say to each other, whatever carries the messages."""

from .channel import Channel

__all__ = ["Channel"]
