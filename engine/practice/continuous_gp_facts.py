"""What there is to know about Gaussian processes and their experts, as sentences with gaps."""

from .continuous_facts import Fact, quiz
from .continuous_gp import TOPIC

_REGRESSION = [
    Fact(
        "With n points, training costs [O(n³)|O(n²)|O(n)], and after it each predicted variance costs "
        "[O(n²)|O(n)|O(n³)].",
        "What has to be done to the n × n kernel matrix once, and what for each query?",
        "The kernel matrix is factorised once, in O(n³). A variance then takes one triangular solve, in O(n²).",
    ),
    Fact(
        "Far from all the data, the predictive mean tends to [0|the last y|the mean of y] and the variance of f to "
        "[the signal variance|the noise variance|infinity].",
        "What is the kernel between the query and each point there?",
        "Every covariance with the data vanishes, so the prediction is the prior.",
    ),
    Fact(
        "With the hyper-parameters fixed, the predictive variance depends on [the inputs x alone|both x and y|the "
        "outputs y alone].",
        "Look for y in the formula for the variance.",
        r"$\sigma_f^2 - k_*^\top (K + \sigma_n^2 I)^{-1} k_*$ holds only kernels between inputs.",
    ),
    Fact(
        "A shorter length scale makes sampled functions [vary faster|smoother|taller], and a larger signal variance "
        "makes them [taller|vary faster|smoother].",
        "One of them scales the x axis, and the other the y axis.",
        "The length scale is how far apart two inputs can be and still have like values. The signal variance "
        "sets their size.",
    ),
    Fact(
        "In the log marginal likelihood, the term with the determinant is the [complexity penalty|data fit], and it "
        "[does not depend|depends] on y.",
        "Write out the three terms.",
        r"The data fit is $-\tfrac12 y^\top A^{-1} y$. The complexity term $-\tfrac12 \ln |A|$ has no $y$ in it.",
    ),
    Fact(
        "Where the marginal likelihood has two optima, the one with the longer length scale typically has "
        "[more|less|the same] noise.",
        "What must explain the wiggles, if the function cannot?",
        "Wiggles are put down either to a fast function with little noise, or to noise about a slow one.",
    ),
    Fact(
        "Gradient ascent on the log marginal likelihood [may stop at a local|always finds the global] optimum.",
        "Can the landscape have more than one hill?",
        "The likelihood is not concave in the hyper-parameters, so where the ascent ends depends on where it starts.",
    ),
    Fact(
        "Integrating the hyper-parameters out by MCMC predicts with [a mixture of Gaussians|one Gaussian], and so "
        "[hedges between|picks the higher of] two optima.",
        "Each sample of the hyper-parameters makes its own prediction.",
        "The prediction is the average of one Gaussian per sample, and the chain visits each optimum by its "
        "posterior mass.",
    ),
    Fact(
        "With no noise, the predictive mean at a training input is [its y|shrunk towards 0] and the variance there is "
        "[0|the signal variance].",
        "What is still unknown about f at a point where it was seen exactly?",
        "Without noise the process interpolates: f is known exactly at each training input.",
    ),
]

_EXPERTS = [
    Fact(
        "A product of M experts that each predict N(0, 1) has variance [1/M|1|M], which makes it "
        "[overconfident|too cautious] far from the data.",
        "In a product of Gaussians, what adds?",
        "The precisions add up to M, although no expert knows anything there.",
    ),
    Fact(
        "The experts are trained on the [sum|product|largest] of their log marginal likelihoods, and "
        "[share one set of|each have their own] hyper-parameters.",
        "The parts of the data are treated as independent.",
        "Independent parts multiply in the likelihood, so their logarithms add. Sharing keeps a small expert "
        "from overfitting.",
    ),
    Fact(
        "Splitting n points evenly among M experts divides the total cost of factorising the kernel matrices by "
        "about [M²|M|M³].",
        "Find one expert's cost first.",
        "Each expert costs (n/M)³, and there are M of them.",
    ),
    Fact(
        "Far from the data, the generalised product has the prior's variance if its weights sum to [1|M|0].",
        "Put the prior's variance in for every expert's.",
        "Its precision there is the prior's times the sum of the weights.",
    ),
    Fact(
        "The Bayesian committee machine divides the product of M experts by [M − 1|M|2M] copies of the "
        "[prior|likelihood].",
        "What has each expert counted that should be counted only once?",
        "Every expert's posterior holds the prior, and exactly one copy should remain.",
    ),
    Fact(
        "The robust committee machine gives an expert that only repeats the prior a weight of [0|1/M|1].",
        "The weight is the entropy that the expert removes.",
        r"The weight $\tfrac12 \ln(\sigma_f^2 / \sigma_k^2)$ is 0 when the two variances are equal.",
    ),
    Fact(
        "Training on the experts' own likelihoods treats the kernel matrix as [block diagonal|of low rank|diagonal].",
        "Which covariances does no expert ever compute?",
        "Covariances within an expert's part are kept, and those between parts are dropped.",
    ),
    Fact(
        "Weights of 1/M in a product of experts [do not change|shrink] its mean, and [multiply|divide] its "
        "variance by M.",
        "Every precision is scaled by the same factor.",
        "The mean is an average weighted by the precisions, in which 1/M cancels. The total precision falls to "
        "1/M of itself.",
    ),
]

GP_FACTS = quiz(
    kind="gp-facts",
    name="Gaussian processes",
    topic=TOPIC,
    statement="These are about regression with zero prior mean, a squared-exponential kernel and Gaussian noise.",
    facts=_REGRESSION,
)
EXPERTS_FACTS = quiz(
    kind="experts-facts",
    name="Distributed experts",
    topic=TOPIC,
    statement="These are about Gaussian processes whose data is split among M experts.",
    facts=_EXPERTS,
)
