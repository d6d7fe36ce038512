"""Reading a resume's LaTeX source: what it says, and where in the source each thing stands."""
