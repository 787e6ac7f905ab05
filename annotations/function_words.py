"""The words that carry grammar, not content."""

from askschema.english import PREPOSITIONS

FUNCTION_WORDS = PREPOSITIONS | frozenset(
    (
        "# a an the is are was were be been being has have had do does did it its it's this that these those they "
        "them their there what which who whom whose when where why how i me my we us our you your he she his her him "
        "and or but not no any some all can could will would should may might 's #'s what's where's who's get got"
    ).split()
)


def content_words(text: str) -> list[str]:
    return [word for word in text.split() if word not in FUNCTION_WORDS]
