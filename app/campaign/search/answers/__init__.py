"""The answers that the shared kinds of page give, in any game."""

from app.campaign.search.answer import Named, Sources, asked
from app.campaign.search.answers import fields, people, questions, sessions, ties, traits


@asked("""
    who is the worst at {trait} | who has the lowest {trait} | who is weakest or bad at {trait}
    who is second best at {trait} | who taught or trained {page} in {trait} | who attacked {page}
    who hired {page} | who fears {page} | how many {topic} does {page} have | what is {page}'s {topic}
    who does {page} trust | who helps {page} | who rescued {page} | what is {page}'s favourite {topic}
    who guards {page} | how many points did {person} lose, earn or gain | when did {page} go away
    when did {page} leave | when did {page} go out | who is not in {page} | who is the worst at {topic}
    why does {page} have {trait} | why is {page} in {other} | why did {page} join {other} | why is {page} here
    where is {page} | where does {page} live | where did {page} go | where is {page} from | who killed {page}
    who built {page} | who founded {page} | who stole {page} | who owns {page} | who leads {page}
    who rules {page} | who betrayed {page} | who loves {page} | who is {page} married to | who left {page}
    who should play {page} | who used to play {page} | who will play {page} next | what does {page} look like
    what does {page} want | how old is {page} | what colour is {page} | what is the secret of {page}
    what is {page} hiding | is {page} dead | when did {page} die | when was {page} born
    did {page} kill {other} | did {page} beat {other} | when did {page} meet {other}
    who would win between {page} and {other} | what did {page} say to {other} | who won {page}
    how many points did {person} spend | how much does {trait} cost | how many points does {trait} cost
    what will happen next session | when is the next session | when will we meet {page} next
    who is the best player | who is the best | who died in {session} | who won in {session}
    what does {page} know about {other} | who likes {page} | who does {page} like | who gave {person} points
    how many points does {person} need | who needs points | what happened to {page}
    what did {page} say last session | what did {page} do last time | who is on {page} | who is at {page}
""")
def beyond(sources: Sources, **given: Named) -> None:
    """Questions that are worded like those which the record answers, and are not."""


SHARED = (
    *(each for module in (people, traits, ties, questions, sessions, fields) for each in module.ANSWERS),
    beyond,
)
