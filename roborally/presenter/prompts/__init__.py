"""The questions that a person is asked, and their answers in the making."""
