"""report.html: one self-contained page about a build, for the person who must improve the agent."""
