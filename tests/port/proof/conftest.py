from tests.port.proof.proving import proof_of  # noqa: F401
