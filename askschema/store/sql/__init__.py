"""Compile ThingTalk to parameterised SQL."""
