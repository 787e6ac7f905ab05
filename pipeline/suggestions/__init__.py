"""The example questions that an agent offers, made from the site's data at each build."""
