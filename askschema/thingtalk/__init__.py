"""The query part of ThingTalk 2."""
