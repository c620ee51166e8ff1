"""Routes for a page’s earlier versions."""

from django.urls import path

from campaigns.chronicle.versions import views

urlpatterns = [
    path("pages/<uid:page>/versions/", views.list_or_restore_versions, name="versions"),
    path("pages/<uid:page>/versions/picture/", views.version_picture, name="version_picture"),
    path("pages/<uid:page>/versions/erase/", views.erase_versions, name="erase_versions"),
    path("pages/<uid:page>/erase/", views.erase_page, name="erase_page"),
]
