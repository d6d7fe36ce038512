"""`doit tailor` builds a resume for every tracker note in this folder."""

from tailor.dodo import namespace

globals().update(namespace(__file__))
