"""What there is to know about Bayesian optimisation and rejection sampling, as sentences with gaps."""

from . import continuous_optimisation, continuous_rejection
from .continuous_facts import Fact, quiz

_OPTIMISATION = [
    Fact(
        "Each round fits [a Gaussian process|a straight line] to the evaluations, and then maximises "
        "[the acquisition function|the posterior mean|the hidden function] to choose the next point.",
        "One of them says what f may be, and the other where to look.",
        "The model gives a mean and a variance everywhere. The acquisition function turns those into one score.",
    ),
    Fact(
        "With no margin, probability of improvement tends to choose points [beside the best so far|far from all the "
        "data]. A margin makes it [explore|exploit] more.",
        "Does it care how large an improvement is?",
        "A tiny step downhill is almost sure to improve. A margin discounts such steps, so uncertain places win.",
    ),
    Fact(
        "In minimising, the probability of improvement at x is estimated by the share of sampled functions whose "
        "[value at x|lowest value anywhere] is [below|above] the best so far.",
        "Each sampled function is one guess at f.",
        "It is the probability that f(x) beats the best so far, and the samples at x are draws of f(x).",
    ),
    Fact(
        "Expected improvement takes in something that probability of improvement ignores: [how large|how likely] an "
        "improvement is.",
        "Both depend on one of these.",
        "It averages the size of the improvement, so a small chance of a large gain can win.",
    ),
    Fact(
        "At a fixed posterior mean, expected improvement [rises|falls] with the posterior variance, and it "
        "[is never|can be] negative.",
        "A bad outcome counts as no improvement, not as a loss.",
        "More variance makes the good outcomes better, and the bad ones still count as 0.",
    ),
    Fact(
        "In minimising with a confidence bound, the next point has the lowest [μ − κσ|μ + κσ], and a larger κ "
        "[explores|exploits] more.",
        "The rule is optimism in the face of uncertainty.",
        "The optimistic guess is below the mean, and the more so where σ is large.",
    ),
    Fact(
        "With few points in several dimensions, more time goes into [maximising the acquisition function than "
        "factorising the kernel matrix|factorising the kernel matrix than maximising the acquisition function].",
        "Which of them is a global search?",
        "The kernel matrix is tiny. The acquisition function has many peaks, and must be computed at very many points.",
    ),
    Fact(
        "Bayesian optimisation suits a function that is [costly|cheap] to evaluate, and it [does not need|needs] the "
        "function's gradient.",
        "Why spend so much computing on the choice of one point?",
        "It spends computing to save evaluations, and uses only their values.",
    ),
    Fact(
        "The regret, taken as the lowest true f among the points tried less the true minimum, [never rises|can rise] "
        "from one round to the next.",
        "Can a poor evaluation undo a good one?",
        "One more point cannot raise the lowest, and the true minimum does not move.",
    ),
]

_REJECTION = [
    Fact(
        "The constant k must make k q(x) [at least|at most] p(x) [everywhere|at the peak only].",
        "The draws fall under one curve, and have to fill the other.",
        "Wherever p is above k q, the samples would be too few.",
    ),
    Fact(
        "A draw x from q is accepted with probability [p(x) / k q(x)|p(x) / q(x)|k q(x) / p(x)].",
        "It has to be at most 1.",
        "A height is drawn evenly up to k q(x), and is accepted if it is under p(x).",
    ),
    Fact(
        "With p and q both normalised, the acceptance rate is [1/k|1 − 1/k|1/k²], so the best k is the "
        "[smallest|largest] valid one.",
        "Compare the areas under the two curves.",
        "The area under p is 1, and the area under k q is k.",
    ),
    Fact(
        "For a Gaussian proposal a fixed factor wider than its Gaussian target, the smallest valid k grows "
        "[exponentially|linearly|not at all] with the dimension.",
        "The density is a product over the dimensions.",
        "Each dimension multiplies k by the ratio of the widths, so even 1% is ruinous in 1,000 dimensions.",
    ),
    Fact(
        "A Gaussian proposal narrower than its Gaussian target has [no valid k|a valid k, if a large one], because of "
        "what p / q does [in the tails|at the centre].",
        "Which of the two falls off faster?",
        "The ratio p / q grows without bound far from the centre, so no constant covers it.",
    ),
    Fact(
        "The accepted draws are [independent|correlated], and follow the target [exactly|only after a burn-in].",
        "Does one draw depend on the one before?",
        "Each draw starts afresh, and those that are kept lie evenly under p.",
    ),
    Fact(
        "Doubling a valid k [halves|does not change|doubles] the acceptance rate, and [does not change|widens] the "
        "distribution of the accepted draws.",
        "Which area changes, and which does not?",
        "The area under k q doubles, and the accepted points still lie evenly under p.",
    ),
    Fact(
        "Rejection sampling [does not need|needs] the target's normalising constant.",
        "What happens if p and k are both multiplied by 10?",
        "A constant factor in p is absorbed by k.",
    ),
]

OPTIMISATION_FACTS = quiz(
    kind="optimisation-facts",
    name="Bayesian optimisation",
    topic=continuous_optimisation.TOPIC,
    statement="These are about minimising a function by Bayesian optimisation.",
    facts=_OPTIMISATION,
)
REJECTION_FACTS = quiz(
    kind="rejection-facts",
    name="Rejection sampling",
    topic=continuous_rejection.TOPIC,
    statement="These are about sampling a target p by rejection, from a proposal q scaled by k.",
    facts=_REJECTION,
)
