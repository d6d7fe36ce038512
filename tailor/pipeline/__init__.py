"""Working off model requests. A model only proposes: what is written goes through the operations that agents use."""
