FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags='-s -w' -o /image/valence ./cmd/valence \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
 && install -m 644 LICENSE NOTICE /image/ \
 && CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH .ci/notices > /image/THIRD_PARTY_NOTICES.txt \
 && install -d -m 1777 /image/tmp \
 && install -d -m 700 /writable/state

FROM scratch
COPY --from=build /image/ /
COPY --from=build --chown=65532:65532 /writable/ /
USER 65532:65532
ENTRYPOINT ["/valence"]
