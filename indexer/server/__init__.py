"""`plagindex serve`: the review page, the REST API and the MOSS protocol, over one index."""
