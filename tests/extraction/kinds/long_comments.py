"""A short article is the content, though its readers' comments are longer."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, values, wordpress
from tests.extraction.kinds._stories import FERRY, LIBRARY

COMMENTS = [
    (
        "Marjorie T",
        "I have lived here for fifty years and I cannot remember a single thing of this sort being finished on time. My late husband used to say that they would form a committee to decide what colour to paint the committee room, and nothing I have read today makes me think that he was wrong.",
    ),
    (
        "saltbysam",
        "With respect, that is not fair on the staff, who have been working with half the people that they had ten years ago. My sister is one of them. If people came to the public meetings instead of grumbling afterwards, they would know that all of this was explained in the autumn.",
    ),
    (
        "R. Okonjo",
        "What nobody has mentioned is where the money comes from next year. I went through the published accounts last night, and the reserve that is paying for this will be empty in eighteen months. After that it is either higher charges or cuts somewhere less visible.",
    ),
    (
        "Pip",
        "We moved here from the city two years ago and honestly you do not know how lucky you are. Where we were before, you could not get anyone to answer the telephone, let alone fix anything. Thanks for reporting on it, and please follow it up in the summer.",
    ),
]


def commented(name, frame, story, section, comment):
    page = frame(story.title, story.html(0, 2), section.format(each(comment, COMMENTS)))
    return case(name, page, story.paragraphs[:2], values(COMMENTS, 1))


CASES = [
    commented(
        "wordpress",
        wordpress,
        FERRY,
        '<div id="comments" class="comments-area"><h2 class="comments-title">4 thoughts on this post</h2><ol class="comment-list">{}</ol></div>',
        '<li id="comment-{n}" class="comment depth-1"><article class="comment-body"><footer class="comment-meta"><b class="fn">{0}</b> says: <time>March {n}, 2024</time></footer><div class="comment-content"><p>{1}</p></div><div class="reply"><a href="#respond">Reply</a></div></article></li>',
    ),
    commented(
        "drupal",
        drupal,
        LIBRARY,
        '<section class="field field--type-comment"><h2>Comments</h2>{}</section>',
        '<article class="js-comment"><footer><p>Submitted by <span>{0}</span> on {n} March 2024</p><a href="/comment/{n}">Permalink</a></footer><div class="content"><div class="field field--name-comment-body"><p>{1}</p></div></div></article>',
    ),
    commented(
        "media-objects",
        bootstrap,
        LIBRARY,
        '<div class="mt-5"><h3>Have your say</h3>{}<form><textarea class="form-control"></textarea><button class="btn">Post</button></form></div>',
        '<div class="media mb-3"><img class="mr-3" src="/u{n}.png" alt=""><div class="media-body"><h6 class="mt-0">{0} <small>{n} days ago</small></h6>{1}</div></div>',
    ),
    commented(
        "hashed",
        hashed,
        FERRY,
        '<div class="css-k4d9sy"><h2 class="css-u8b2mf">Responses (4)</h2>{}</div>',
        '<div class="css-p1x6ha"><div class="css-c5j0tw"><a href="/@u{n}">{0}</a> <span>{n}h ago</span></div><div class="css-z3q7el"><p>{1}</p></div><button>Like</button> <button>Reply</button></div>',
    ),
]
