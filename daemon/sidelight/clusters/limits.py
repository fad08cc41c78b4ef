"""Sizes that follow from the sidebar and from the time allowed, and not from any score."""

FIRST_PAGE = 10
SHORT_LIST = 15  # Fewer results than this show no aspects.
LARGE_GROUP = 40  # Too many to read through, so it opens into aspects.
MOST_GROUPS = 10
MOST_FINDS = 5
MOST_SPARE_FINDS = 25
MOST_SUBTOPICS = 5
MOST_MENTIONS = 10  # Of names, and of rare meanings.
MOST_TERMS = 3

SAMPLE = 320  # Results that are compared with each other, and that the model reads.
TITLE_WORDS, PATH_WORDS, BODY_WORDS = 18, 8, 36  # Of a result, that the model reads.
BYTES_PER_WORD = 8
# For a list of up to a hundred results; a longer one has somewhat more. The model reads each phrase.
CANDIDATE_PHRASES, CANDIDATE_TOPICS = 70, 60
