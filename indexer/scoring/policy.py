"""Every number that bears on a flag, once retrieval has nominated a pair. docs/method.md gives the reasoning."""

from dataclasses import replace

from indexer.frozen import frozen


@frozen
class Policy:
    """Lengths and amounts count tokens, unless they say words. To vary one, use `dataclasses.replace`."""

    # The views.
    wording_length: int = 2
    logic_length: int = 5
    variable_reach: int = 0
    """How many mentions back the logic and the shape note that a variable is the same one."""
    shape_length: int = 9
    shape_share: float = 0.35
    """Of the structure's similarity; the rest is the logic's."""
    flow_share: float = 0.85
    """What the flow view is worth where it stands in for those two. Honest work agrees in it more often."""
    has_comments: bool = True

    # What is not the author's own work.
    routine_worth: float = 0.2
    """Of accessors, stubs and input helpers: enough to rank pairs by. They never make a flag."""
    unused_worth: float = 0.25
    """Of methods that a one-file program never calls. Not zero: a stolen method may be pasted in unused."""
    widespread_share: float = 0.25
    largest_ring: int = 10
    """Code is widespread if that share of a class and this many people have it, or nearly all of a smaller class."""
    earlier_share: float = 0.125
    """The share that suffices for code that is had word for word beside a usual amount of work: an earlier handout."""
    nearly_all: float = 0.8
    shortest_stretch: int = 12
    """Of starter code, or of a comment that marks it."""
    edit_share: float = 0.03
    """Who changed less of what everyone has did no work of their own."""
    stub_share: float = 0.25
    """Placeholders and pasted helpers come to less than this share of a solution."""
    fewest_pasting: int = 4
    """So many with the same documented helper, or with a file of an untouched handout, got it from the course."""
    shortest_echo: int = 30
    """A member this long that several outside the class have, name for name, has one author."""

    side_share: float = 0.25
    side_worth: float = 0.5
    """What evidence counts in a language that is less than that share of both submissions' own code."""

    # Similarity of two wholes.
    smaller_side: float = 0.7
    """A pair's size leans to its smaller side, so that padding hides little and a small common part proves little."""
    chance_weight: float = 1
    """Added to a size: any two programs share a few tokens."""
    wording_emphasis: float = 1.4
    wording_reach: float = 1.5
    """The words' similarity counts at most this many times the structure's: a task's messages are no case."""
    structure_alone: float = 0.6
    """The similarity of two programs that agree in all but their words."""

    # Passages.
    miss_cost: float = 1.5
    """What an n-gram that the other side lacks takes away. One that only the pair has adds 1."""
    opening_cost: float = 2
    """Taken from each member, so that the coincidences of a large project do not add up."""
    cut_cost: float = 15
    """Taken from a stretch that is not a whole member."""
    wording_bonus: float = 0.5
    """What a passage gains for each rare word that is the same too."""

    # The decision.
    least_amount: float = 15
    """Own tokens, below which a submission is not judged."""
    least_code: float = 24
    least_words: float = 13
    """Two alike wholes must share this much rare code, or this many rare words."""
    remark_reach: float = 1
    """Shared comments count towards that at most this many times the other words."""
    words_class: int = 70
    words_exponent: float = 0
    """How `least_words` rises, up to double, in a class larger than that: two of many pick the same short names."""
    usual_twins: float = 0.05
    twins_cost: float = 10
    most_doubt: float = 3
    """If more than that share of the solutions were handed in by several, the task is so small that answers coincide.

    Both amounts then rise by `twins_cost` times the excess, to at most this many times as much.
    """
    twins_damping: int = 30
    """Added to the number of solutions: a few copies in a small class say nothing about the task."""
    common_worth: float = 0.2
    """What a token counts towards that at the least, so that a long solution that most copied is still a case."""
    least_remarks: float = 35
    """Rare comment words in common that are worth a mention, although they make no flag."""
    ceiling: float = 0.3
    """The similarity that flags two programs of `usual_size`, in a class of usual size."""
    usual_size: float = 100
    size_exponent: float = -0.07
    """How the ceiling moves with size: long programs diverge."""
    least_room: float = 13
    """With less rare code in each member, the task has left little choice, and the ceiling rises."""
    highest_ceiling: float = 0.55
    lone_structure: float = 0.55
    """What two with no class need in their structure alone: nothing shows which names the task gave them."""
    containment: float = 0.85
    """So much of the smaller side in the larger flags a pair too, as when one method is looked up."""
    least_passages: float = 24
    usual_class: int = 50
    few_exponent: float = 0.37
    """How `least_passages` rises in a smaller class, where everything looks rare."""
    crowd_exponent: float = 0.4
    """How it and the ceiling rise in a larger one, which has more coincidences."""

    # Alignment, which shows a pair and decides nothing.
    longest_gap: int = 6
    shortest_match: int = 10

    def for_terse_code(self) -> "Policy":
        """With few library names, solutions differ mostly in which variable goes where. More is then rare."""
        return replace(self, variable_reach=4, least_passages=28, least_code=36, ceiling=0.32, words_exponent=0.6)

    def words_needed(self, voters: int) -> float:
        return float(self.least_words * min(max(voters / self.words_class, 1) ** self.words_exponent, 2))

    def passages_needed(self, voters: int) -> float:
        relative = (max(voters, 2) - 1.5) / self.usual_class  # A third person tells far more than the second.
        return float(self.least_passages * max(relative**-self.few_exponent, relative**self.crowd_exponent))


CODE_POLICY = Policy()
# Far more ways lead to a sentence than to a loop, so honest texts share less. A text is one member.
PROSE_POLICY = replace(
    CODE_POLICY,
    wording_length=3,
    logic_length=2,
    shape_length=5,
    shape_share=0,
    flow_share=0,
    has_comments=False,
    wording_reach=2,
    miss_cost=0.5,
    cut_cost=0,
    wording_bonus=0,
    least_code=11,
    least_words=3,
    ceiling=0.07,
    usual_size=300,
    size_exponent=0,
    least_room=0,
    lone_structure=0,
    least_passages=20,
    few_exponent=0.3,
    longest_gap=8,
    shortest_match=5,
)
