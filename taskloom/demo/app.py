"""The demo's app, built from the options that `taskloom demo` has put in the environment."""

import os

from taskloom.demo.agents import review_app
from taskloom.demo.options import VARIABLE, DemoOptions

app = review_app(DemoOptions.loads(os.environ[VARIABLE]))
