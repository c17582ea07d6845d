"""One contest on one workload: training, then each way to classify."""

from functools import partial
from operator import eq

from corpora_scripts.benchmarks.timing import timed

OURS = "nltkclf"
HEADER = [
    *("model", "workload", "train ms", "train", "many", "prob many", "one µs", "one", "prob one"),
    *("accuracy", "peers: train ratio, accuracy"),
]


def run(contest, workload, train, test, full):
    """A row of the table, or ``None``. Each ratio is the fastest peer's time over ours."""
    trainers = {
        peer: trainer
        for peer, (trainer, workloads) in contest.peers.items()
        if workload in workloads and (full or (peer, workload) not in contest.slow)
    }
    if not trainers:
        return None
    trainers[OURS] = contest.ours
    best, accuracy = {name: {} for name in trainers}, {}
    for _ in range(3):
        for name, trainer in trainers.items():
            if (name == OURS and best[name].get("train", 0) < 3) or sum(best[name].values()) < 1:
                seconds, accuracy[name] = one_round(trainer, train, test)
                best[name] = {job: min(s, best[name].get(job, s)) for job, s in seconds.items()}
    ours = best.pop(OURS)

    def ratio(job):
        theirs = [seconds[job] for seconds in best.values() if job in seconds]
        return f"{min(theirs) / ours[job]:.1f}x" if theirs and job in ours else "-"

    peers = [f"{p} {best[p]['train'] / ours['train']:.1f}x, {accuracy[p]:.3f}" for p in best]
    return [
        *(contest.model, workload, f"{ours['train'] * 1e3:,.1f}"),
        *map(ratio, ("train", "classify_many", "prob_classify_many")),
        f"{ours['classify'] * 1e6:,.1f}",
        *map(ratio, ("classify", "prob_classify")),
        *(f"{accuracy[OURS]:.3f}", "; ".join(peers)),
    ]


def one_round(trainer, train, test):
    """Train afresh, so that whatever a model prepares on first use is part of the time."""
    seconds = {}
    seconds["train"], model = timed(partial(trainer, train))
    featuresets, gold = zip(*test)
    featuresets = list(featuresets)
    seconds["classify_many"], guesses = timed(partial(model.classify_many, featuresets))
    seconds["classify"] = per_call(model.classify, featuresets)
    if has_probabilities(model, featuresets[0]):
        seconds["prob_classify"] = per_call(model.prob_classify, featuresets)
        if seconds["classify_many"] < 2:
            seconds["prob_classify_many"], _ = timed(partial(model.prob_classify_many, featuresets))
    return seconds, sum(map(eq, guesses, gold)) / len(gold)


def per_call(classify, featuresets):
    """The mean time of one call, over the test set or as much of it as takes half a second."""
    total, calls, step = 0.0, 0, 20
    while calls < len(featuresets) and total < 0.5:
        part = featuresets[calls : calls + step]
        total += timed(partial(list, map(classify, part)), collect=False)[0]
        calls, step = calls + len(part), step * 2
    return total / calls


def has_probabilities(model, featureset):
    try:
        model.prob_classify(featureset)
    except (NotImplementedError, AttributeError):
        return False
    return True
