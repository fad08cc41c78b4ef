"""Why a sentence model cannot be used, and the command that mends it."""

from typing import Literal

from sidelight.advice import command_line
from sidelight.answer import ModelNotice
from sidelight.errors import SidelightError
from sidelight.model.declarations import ENGLISH, Model


class ModelError(SidelightError):
    def __init__(self, model: Model, fault: Literal["missing", "damaged", "failed"], message: str) -> None:
        super().__init__(message)
        self.model = model
        self.fault = fault

    def notice(self) -> ModelNotice:
        if self.fault == "failed":
            return ModelNotice("failed", command_line("doctor"))
        if self.model is ENGLISH:
            return ModelNotice(self.fault, command_line("setup"))
        # Set-up fetches any other model only on request, so its absence is no accident.
        cause: Literal["language", "damaged"] = "language" if self.fault == "missing" else "damaged"
        return ModelNotice(cause, command_line("setup --all-languages"))
