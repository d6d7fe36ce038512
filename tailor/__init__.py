"""A build system for a job search.

The public Python API is `tailor.__version__` and `tailor.dodo.namespace`. Every other module is internal: programs
use the operations, through MCP or `tailor call`.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
