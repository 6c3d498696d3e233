#!/bin/sh
# Debian's package brings the libraries that Chrome needs, which a bare container lacks. It takes root.
# What it recommends is a desktop's services, which take longer to install than Chrome does.
set -e
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null
