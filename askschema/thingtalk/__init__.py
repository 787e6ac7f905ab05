"""The query part of ThingTalk 2."""

from askschema.thingtalk.checker import check
from askschema.thingtalk.printer import print_program, show
from askschema.thingtalk.reader import read_condition, read_operand, read_program, read_value
from askschema.thingtalk.trees import match

__all__ = ["check", "match", "print_program", "read_condition", "read_operand", "read_program", "read_value", "show"]
