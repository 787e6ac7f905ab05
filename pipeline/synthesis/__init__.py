"""Questions with their ThingTalk, from templates."""
