"""`askschema parse`: questions in, programs out."""

from askschema.errors import AskSchemaError
from pipeline.cli.options import DomainArgument, Outputs, load_agent
from pipeline.cli.terminal import complain, input_lines, one_line


def parse(domain: DomainArgument, outputs: Outputs = None) -> None:
    """Print the best ThingTalk program for each line of standard input, or an empty line where there is none."""
    agent = load_agent(domain, outputs)
    for question in input_lines():
        try:
            program = agent.parse(question) if question else ""
        except AskSchemaError as error:
            complain(error)
            program = ""
        print(one_line(program), flush=True)
