import pytest

from satranj import read


@pytest.fixture
def entries(tmp_path):
    """Saves the content as a file, and reads that."""

    def entries(content, **options):
        (path := tmp_path / "problems").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return list(read(path, **options))

    return entries
