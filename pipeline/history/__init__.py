"""Which rows of a build are which rows of the builds before it, and when each was first seen and last changed."""
