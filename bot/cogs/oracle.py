"""/oracle."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.interactions.cog import CampaignCog
from bot.interactions.transformers import EnumValues
from bot.services.oracle import ask_oracle
from bot.views.oracle import render_oracle_result
from rules.oracle import QUESTION_LIMIT, Likelihood

QuestionOption = Range[str, None, QUESTION_LIMIT]
LikelihoodOption = Transform[Likelihood, EnumValues(Likelihood)]


class OracleCog(CampaignCog):
    @app_commands.command(name="oracle", description="Let the dice answer a yes/no question")
    @app_commands.describe(
        question="Like: Is the back door locked?",
        likelihood="How likely a yes is. A toss-up if you leave it out",
        secret="Show it only to you and the GM's journal",
    )
    async def ask_oracle(
        self,
        interaction: Interaction,
        question: QuestionOption,
        likelihood: LikelihoodOption = Likelihood.TOSS_UP,
        secret: bool = False,
    ) -> None:
        async with self.begin_action(interaction) as context:
            result = ask_oracle(context, question, likelihood, is_secret=secret)
            context.set_response(render_oracle_result(result, is_secret=secret))
