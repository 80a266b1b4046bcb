import os

import pytest

from readability_loaders.errors import ReadabilityError
from readability_loaders.loading import Job
from tests.loading.test_workers import pages


def dying_at_start(folder, deaths):
    """A tokenizer, which a worker first calls as it starts."""
    parent = os.getpid()

    def count(text):
        for death in range(deaths if os.getpid() != parent else 0):
            try:
                (folder / str(death)).touch(exist_ok=False)
            except FileExistsError:
                continue
            os._exit(9)
        return len(text.split())

    return count


@pytest.mark.slow
@pytest.mark.parametrize("deaths", [1, 5])
def test_a_worker_that_dies_while_starting_costs_no_page(tmp_path, deaths):
    job = Job(mode="chunks", tokenizer=dying_at_start(tmp_path, deaths), workers=2)
    assert [record.metadata["source"] for record in job.records(pages(["aaa", "bbb", "ccc"]))] == [
        "aaa",
        "bbb",
        "ccc",
    ]
    assert len(os.listdir(tmp_path)) == deaths


@pytest.mark.slow
def test_if_no_worker_can_start_the_run_says_so(tmp_path):
    with pytest.raises(ReadabilityError, match="could not start: it exited with status 9"):
        list(Job(mode="chunks", tokenizer=dying_at_start(tmp_path, 99), workers=2).records(pages("ab")))
