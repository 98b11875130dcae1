"""Making a network singly connected, and what that costs."""
