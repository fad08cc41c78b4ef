"""Labels outside English."""

import pytest

import sidelight
from sidelight import model
from sidelight.cli.setup import prepare
from sidelight.clusters.spelling import usual_spelling
from sidelight.model import topics
from sidelight.model.topics import NAMES_FOLDER, topic_names
from support.searches import indexes, result

# Two subjects in turn: recipes and side effects.
GERMAN = [
    ("Ingwersuppe mit Möhren", "Die Möhren schälen, mit Brühe kochen und mit Kokosmilch fein pürieren."),
    ("Wann Ingwer schadet", "Zu viel davon kann Sodbrennen, Übelkeit und Durchfall auslösen, warnen Ärzte."),
    (
        "Hähnchen mit Ingwer aus dem Wok",
        "Das Fleisch anbraten, die Zutaten dazugeben und mit Reis servieren.",
    ),
    (
        "Ingwer und Blutverdünner",
        "Wer Medikamente nimmt, riskiert Blutungen und andere unerwünschte Wirkungen.",
    ),
    ("Kekse mit Ingwer backen", "Butter, Zucker und Mehl verkneten und zwölf Minuten im Ofen backen."),
    (
        "Risiken von Ingwer",
        "Bei empfindlichem Magen sind Schmerzen und Beschwerden nach der Einnahme möglich.",
    ),
    (
        "Ingwertee selbst machen",
        "Die Wurzel in Scheiben schneiden, mit Wasser übergießen und mit Honig süßen.",
    ),
    ("Ingwer: Vorsicht bei Gallensteinen", "Patienten berichten von Krämpfen und Übelkeit nach hohen Dosen."),
    (
        "Curry mit Ingwer und Linsen",
        "Zwiebeln dünsten, die Gewürze anrösten und zwanzig Minuten kochen lassen.",
    ),
    (
        "Allergie gegen Ingwer",
        "Selten treten Ausschlag, Juckreiz und Schwindel als unerwünschte Wirkungen auf.",
    ),
]
TURKISH = [
    ("Zencefil çorbası tarifi", "Havuçları soyun, suda pişirin ve bu tarif ile sıcak servis edin."),
    (
        "Zencefilin yan etkileri",
        "Fazlası mide yanması ve bulantı yapar, doktorlar yan etkileri için uyarıyor.",
    ),
    ("Zencefilli tavuk tarifi", "Eti kızartın, malzemeleri ekleyin ve pilav ile sıcak servis edin."),
    (
        "Zencefil ve ilaçlar: yan etkileri",
        "Kan sulandırıcı ilaç alanlarda kanama riski olduğunu doktorlar söylüyor.",
    ),
    ("Zencefilli kurabiye tarifi", "Tereyağı, şeker ve unu yoğurun ve on iki dakika fırında pişirin."),
    ("Zencefil zararları ve yan etkileri", "Hassas bir mide için ağrı ve bulantı riski vardır."),
]


@pytest.fixture
def multilingual():
    if not (status := model.status("de")).name:
        pytest.skip(f"needs the multilingual model: {status.reason}")


def answer_to(rows, query):
    return sidelight.cluster([result(*row, f"s{n}.example") for n, row in enumerate(rows)], query)


def test_german_results_get_german_topics(multilingual):
    answer = answer_to(GERMAN, "ingwer")
    assert answer.model == model.MULTILINGUAL.name
    recipes, side_effects = sorted(answer.clusters, key=indexes)
    for group, subject in ((recipes, {0, 2, 4, 6, 8}), (side_effects, {1, 3, 5, 7, 9})):
        assert set(indexes(group)) <= subject and len(group.members) >= 4
    assert recipes.label in topic_names("de") and recipes.label.lower() not in str(GERMAN).lower()


def test_a_language_without_topic_names_gets_its_own_phrases(multilingual):
    answer = answer_to(TURKISH, "zencefil")
    text = str(TURKISH).lower()
    assert answer.clusters and all(cluster.label.lower() in text for cluster in answer.clusters)


def test_a_synonym_of_the_query_is_no_label(multilingual):
    subjects = ["coche", "seguro a todo riesgo", "taller de reparación"]
    rows = [
        (
            f"{subjects[n % 3].capitalize()} | automóvil {n}",
            f"Lo que hay que saber del {subjects[n % 3]} en la ciudad{n}.",
        )
        for n in range(12)
    ]
    labels = [cluster.label for cluster in answer_to(rows, "automóvil").clusters]
    assert labels and "Coche" not in labels


@pytest.mark.parametrize(
    ("spellings", "language", "shown"),
    [
        (["iklim krizine", "iklim krizine", "iklim krizi"], "tr", "iklim krizi"),
        (["Anleitungen", "Anleitungen", "Anleitung"], "de", "Anleitung"),
        (["karty", "karty", "kart"], "pl", "karty"),
        (["hotels", "hotels", "hotel"], "en", "hotels"),
    ],
)
def test_a_base_form_is_preferred_where_the_results_use_it(spellings, language, shown):
    assert usual_spelling(spellings, language) == shown


@pytest.mark.parametrize("language", sorted(path.stem for path in NAMES_FOLDER.glob("*.toml")))
def test_each_language_names_about_a_thousand_topics_once(language):
    names = topic_names(language)
    assert len({name.lower() for name in names}) == len(names) > 1000
    assert not any(sign in name for name in names for sign in ",/(")


def test_after_set_up_no_language_adds_a_file_to_the_cache(multilingual, monkeypatch, tmp_path):
    def first_ten(language):
        return topic_names(language)[:10]

    monkeypatch.setattr(topics, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(topics, "topic_names", first_ten)
    monkeypatch.setattr(topics, "_loaded", {})
    prepare()
    cached = sorted((tmp_path / "topics").iterdir())
    cached[0].write_bytes(b"damaged")
    for language in ("de", "es", "fr", "ja", "pt", "tr"):
        assert topics.topics_for(model.load(language), language).vectors.shape == (10, 384)
    assert sorted((tmp_path / "topics").iterdir()) == cached
