"""A cover letter's short form, to send as an e-mail."""

from tailor.operations.base import Call, PathText, Reply, Warnings
from tailor.operations.documents.access import InVariant, open_item
from tailor.workspace.notices import Notice


class EmailRequest(InVariant):
    tracker_path: PathText


class EmailReply(Reply):
    subject: str
    text: str
    warnings: Warnings


def get_application_email(call: Call, request: EmailRequest) -> EmailReply:
    """Write a short e-mail to send with a job's resume: the person's `why` and their best evidence, as plain text.

    It is written from the career and the tracker as they are now. Nothing is stored or sent.
    """
    from tailor.documents.composing import document_of
    from tailor.documents.letters.context import letter_choice, reason_warnings
    from tailor.documents.letters.email import as_email

    letter = open_item(call, request.item(request.tracker_path, "cover_letter"))
    inputs, layout = letter.inputs, letter.layout
    choice = letter_choice(inputs, layout)
    tree = choice.email()
    email = as_email(document_of(inputs, layout, tree), choice.phrases.locale)
    warnings = list(map(inputs.spec.about, reason_warnings(inputs, tree)))
    if any(node.is_untranslated for node in tree.walk_active()):
        warnings.append(
            Notice(
                "email_untranslated",
                "A line of the e-mail is not translated yet. `tailor translate` lists what is left.",
            )
        )
    return EmailReply(subject=email.subject, text=email.text, warnings=warnings)
