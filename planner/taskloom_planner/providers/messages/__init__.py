"""Anthropic's Messages API."""

from taskloom_planner.providers.api import Api
from taskloom_planner.providers.messages.body import write_body
from taskloom_planner.providers.messages.fields import CHAT_ONLY, refused_fields
from taskloom_planner.providers.messages.reply import MessagesReader

API = Api("/messages", write_body, MessagesReader, refused_fields, CHAT_ONLY)
