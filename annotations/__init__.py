"""How each property is said."""
