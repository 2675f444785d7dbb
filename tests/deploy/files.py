"""The files of a deployment, parsed."""

import configparser

import yaml

from tests.harness.stack import ROOT

DEPLOY = ROOT / "deploy"
MANIFESTS = sorted(set(DEPLOY.glob("kubernetes/*.yaml")) - set(DEPLOY.glob("*/kustomization.yaml")))
UNITS = sorted(DEPLOY.glob("systemd/*.service"))


def load(path):
    return yaml.safe_load(path.read_text())


def services():
    return load(ROOT / "compose.yaml")["services"]


def pods():
    documents = (found for file in MANIFESTS for found in yaml.safe_load_all(file.read_text()))
    return {
        document["metadata"]["name"].removeprefix("taskloom-"): document["spec"]["template"]["spec"]
        for document in documents
        if document["kind"] == "Deployment"
    }


def unit(name):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(DEPLOY / f"systemd/taskloom-{name}.service")
    return parser["Service"]
