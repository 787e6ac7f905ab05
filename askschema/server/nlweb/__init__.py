"""NLWeb, the protocol for asking a schema.org site questions, in its flat form and its nested one."""
