"""The Z3 model: encoding, inference about the word and the site, repair and proofs."""
