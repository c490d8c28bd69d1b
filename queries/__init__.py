"""The query templates that the cluster store sends."""
