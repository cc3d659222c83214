from ballonet.conformance import check_game


def test_kites_conform() -> None:
    report = check_game("kites")
    assert report.passed, str(report)
