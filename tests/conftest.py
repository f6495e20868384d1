from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=80, deadline=None, database=None)
settings.load_profile("quick")
