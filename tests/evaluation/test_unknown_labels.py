import pytest

from nltkclf import DataWarning, NaiveBayesClassifier, accuracy, evaluate
from tests.samples import documents


@pytest.mark.parametrize("score", [accuracy, evaluate])
def test_labels_written_another_way_get_a_warning(score):
    model = NaiveBayesClassifier.train(documents(0, labels=[0, 1]))
    with pytest.warns(DataWarning, match=r"\['0', '1'\], where the model has \[0, 1\]"):
        score(model, documents(1, labels="01"))
