"""From a question to ThingTalk."""
