"""Checks of a trained parser, which comes out a little different on each processor."""


def assert_most(results):
    """Three in four of these questions went well."""
    missed = [question for question, went_well in results.items() if not went_well]
    assert len(missed) <= len(results) / 4, missed
