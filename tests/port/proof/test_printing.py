import pytest

from pyside.port.proof.printing import text_difference


@pytest.mark.parametrize(
    ("python", "r", "shaken"),
    [
        ("1.5,2.00000100000001e-06", "1.5,2.00000199999999e-06", ""),
        ("a   1.50\n\n", "a 1.5\n", ""),
        (
            "Standard deviations:",
            "Call:\nprincomp(x = d,\n  cor = TRUE)\n\nStandard deviations:",
            "",
        ),
        ("[1] 1.0e+00 -3.1e-17", "[1] 1.0e+00 2.2e-16", "[1] 1.0e+00 5.0e-16"),
        ("[1] 2.4802416 0.0000000", "[1] 2.480242e+00\n[2] 1.2e-16", "[1] 2.480242e+00 4e-16"),
        ("[1] 1.500000e+00 2.1e-08", "[1] 1.5 0.0", "[1] 1.5 0.0"),
        ("7.2e+15 7.8951 -0.25", "7.2e+15 7.8951 -0.22", "7.2e+15 3.1 0.53"),
        ("x", 'Call:\nf(x = c(1, \n    2), y = "(")\nx', ""),
        ("List of 1", "List of 1\n $ call: language princomp(x = d)", ""),
    ],
)
def test_same(python, r, shaken):
    assert text_difference(python, r, lambda: shaken, lambda: (python, r)) is None


@pytest.mark.parametrize(
    ("python", "r", "shaken"),
    [
        ("0.124", "0.123", "0.123"),
        ("-0.5", "0.5", "0.5"),
        ("PC1 1", "PC2 1", "PC2 1"),
        ("", "Call:\nanything else", ""),
        ("p = 1e-30", "p = 2.9e-20", "p = 2.9e-20"),
        ("p = 1e-30", "p = 2.9e-20", "p = 3.0e-20"),
        ("0.0001", "0.0000", "0.0001"),
        ("p = 0", "p = 2.9e-20", "p = 2.9e-20"),
        ("0.124 1e-17", "0.123 2e-17", "0.123 5e-17"),
        ("0.2 0.1 1e-17", "0.1 0.2 2e-17", "0.1 0.2 5e-17"),
        ("a\t\tb", "a\tb\t", ""),
        ("Call: f(2)", "Call: f(1)", ""),
        ("2024 0.0001", "2024 0.0000", "2024 0.0000"),
        ("0.12 1.0e-05", "0.123 1.0e-05", "0.123 1.0e-05"),
        ("b 0.1 1e-17\na 0.2 0", "a 0.1 2e-17\nb 0.2 0", "a 0.1 5e-17\nb 0.2 0"),
        ("123456789012,0.5", "123456789013,0.5", ""),
        ("123456789012 0.50001", "123456789012 0.50002", ""),
        ("7.2e+15 -0.25 13.5", "7.2e+15 -0.22 12.5", "7.2e+15 0.53 12.5"),
        ("7.2e+15 -0.25 3", "7.2e+15 -0.22 2", "7.2e+15 0.53 2"),
        ("7.2e+15 90.5", "7.2e+15 -0.22", "7.2e+15 0.53"),
        ("7.2 -0.25", "7.2 -0.22", "7.2 0.53"),
        ("0.1 1e-9", "0.1 2e-17", "0.1 5e-17"),
    ],
)
def test_different(python, r, shaken):
    assert "Python:" in text_difference(python, r, lambda: shaken, lambda: (python, r))


def test_matrix_that_wraps_elsewhere_is_compared_unwrapped():
    def difference(python):
        r, shaken = "a\n1 0.5\nb\n1 -2e-16", "a b\n1 0.5 7e-16"
        return text_difference(python, r, lambda: shaken, lambda: (python, "a b\n1 0.5 -2e-16"))

    assert difference("a b\n1 0.5 1e-16") is None
    assert difference("a b\n1 1e-16 0.5")


@pytest.mark.parametrize(
    ("row", "same"),
    [
        ("4500,0.333333333333334", True),
        ("4500,0.3333334", False),
        ("4501,0.333333333333333", False),
        ("4500,NA", False),
        ("4500,0.333333333333333,1", False),
    ],
)
def test_one_row_of_a_long_table(row, same):
    theirs = [f"{n},0.333333333333333" for n in range(5000)]
    ours = [f"{n},0.333333333333332" for n in range(5000)]
    ours[4500] = row
    texts = "\n".join(ours), "\n".join(theirs)
    assert (text_difference(*texts, lambda: "", lambda: texts) is None) == same
