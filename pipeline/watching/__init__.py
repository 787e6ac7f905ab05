"""The owner's standing questions, and the messages that say which rows newly match them."""
