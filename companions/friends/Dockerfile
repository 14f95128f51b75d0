FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY main.go ./
COPY internal internal
RUN CGO_ENABLED=0 go build -trimpath -o /friends .

# The time zones are in the binary, so it needs only the authorities for TLS.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /friends /friends
USER 65534:65534
ENTRYPOINT ["/friends"]
