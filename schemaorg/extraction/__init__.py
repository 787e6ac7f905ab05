"""From a document to raw nodes: JSON-LD, Microdata, RDFa and N-Quads."""
