from pipeline.domain.locations import BUNDLED


def test_a_new_folder_previews_its_own_template_and_a_property_without_training(tmp_path, run_askschema):
    run_askschema("init", "eats", "--source", BUNDLED / "restaurants" / "sample.jsonl", cwd=tmp_path)
    with (tmp_path / "eats" / "templates.txt").open("a") as file:
        file.write("[before]\ndate night => priceRange == enum expensive && acceptsReservations == true\n")

    lines = run_askschema("preview", "eats", "--template", "own", "--count", 5, cwd=tmp_path).stdout.splitlines()
    assert len(lines) == 10
    assert all("date night" in question for question in lines[::2])

    wrong = run_askschema("preview", "eats", "--property", "servesCusine", cwd=tmp_path, check=False)
    assert wrong.returncode == 1
    assert "servesCuisine" in wrong.stderr
    assert not (tmp_path / "outputs" / "eats" / "parser").exists()
